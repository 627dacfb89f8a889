<odoo>
    <record id="warehouse_form" model="ir.ui.view">
        <field name="model">stock.warehouse</field>
        <field name="inherit_id" ref="stock.view_warehouse"/>
        <field name="arch" type="xml">
            <xpath expr="//field[@name='partner_id']/../.." position="after">
                <group string="shelfcast">
                    <group>
                        <field name="shelfcast_store"/>
                        <field name="shelfcast_timezone" required="id"/>
                    </group>
                    <group>
                        <field name="shelfcast_region"/>
                        <field name="shelfcast_draft_at" placeholder="e.g. 05:30"/>
                    </group>
                </group>
            </xpath>
        </field>
    </record>

    <record id="vendor_form" model="ir.ui.view">
        <field name="model">res.partner</field>
        <field name="inherit_id" ref="base.view_partner_form"/>
        <field name="arch" type="xml">
            <group name="purchase" position="inside">
                <field name="shelfcast_review_days" groups="purchase.group_purchase_user"/>
                <field name="shelfcast_order_weekdays" groups="purchase.group_purchase_user" placeholder="e.g. Mon Thu"/>
                <field name="shelfcast_min_order_value" groups="purchase.group_purchase_user"/>
            </group>
        </field>
    </record>

    <record id="lane_list" model="ir.ui.view">
        <field name="model">shelfcast.lane</field>
        <field name="arch" type="xml">
            <list editable="bottom">
                <field name="from_warehouse_id"/>
                <field name="to_warehouse_id"/>
                <field name="days"/>
                <field name="unit_cost"/>
            </list>
        </field>
    </record>
    <record id="lanes" model="ir.actions.act_window">
        <field name="name">Transfer Lanes</field>
        <field name="res_model">shelfcast.lane</field>
        <field name="view_mode">list</field>
    </record>
    <menuitem id="lanes_menu" action="lanes" parent="purchase.menu_purchase_config" sequence="50"/>
</odoo>
