<odoo>
    <!-- It gives no right on any model: it only opens shelfcast.draft's write_draft. -->
    <record id="group_drafter" model="res.groups">
        <field name="name">shelfcast: write drafts</field>
    </record>

    <data noupdate="1">
        <record id="user_robot" model="res.users" context="{'no_reset_password': True}">
            <field name="name">shelfcast</field>
            <field name="login">shelfcast</field>
            <field name="group_ids" eval="[Command.set([ref('group_drafter')])]"/>
        </record>
    </data>

    <record id="forecast_company_rule" model="ir.rule">
        <field name="name">Forecasts of the user's companies</field>
        <field name="model_id" ref="model_shelfcast_forecast"/>
        <field name="domain_force">[('warehouse_id.company_id', 'in', company_ids)]</field>
    </record>
    <record id="lane_company_rule" model="ir.rule">
        <field name="name">Lanes of the user's companies</field>
        <field name="model_id" ref="model_shelfcast_lane"/>
        <field name="domain_force">[('company_id', 'in', company_ids)]</field>
    </record>
</odoo>
