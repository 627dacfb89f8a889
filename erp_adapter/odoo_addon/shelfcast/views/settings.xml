<odoo>
    <record id="settings_form" model="ir.ui.view">
        <field name="model">res.config.settings</field>
        <field name="inherit_id" ref="base.res_config_settings_view_form"/>
        <field name="arch" type="xml">
            <xpath expr="//form" position="inside">
                <app string="shelfcast" name="shelfcast">
                    <block title="From Odoo to shelfcast">
                        <setting help="Where shelfcast serve listens.">
                            <field name="shelfcast_address" placeholder="e.g. 127.0.0.1:50051"/>
                        </setting>
                        <setting help="If the gateway asks for one. It must allow read and draft.">
                            <field name="shelfcast_token" password="True"/>
                        </setting>
                        <setting help="In PEM form, if the gateway uses TLS.">
                            <field name="shelfcast_root_certificates" placeholder="-----BEGIN CERTIFICATE-----"/>
                        </setting>
                        <setting help="How far ahead the risk on a product and in the At Risk list looks.">
                            <field name="shelfcast_risk_days"/>
                        </setting>
                    </block>
                    <block title="From shelfcast to Odoo">
                        <setting string="API key" help="It can write drafts and nothing else. A new key ends the old one.">
                            <button name="action_shelfcast_new_key" type="object" string="New API key" class="btn-secondary"/>
                        </setting>
                    </block>
                </app>
            </xpath>
        </field>
    </record>

    <record id="key_form" model="ir.ui.view">
        <field name="model">res.users.apikeys.show</field>
        <field name="priority">99</field>
        <field name="arch" type="xml">
            <form>
                <p>Give this to shelfcast in <code>SHELFCAST_ERP_API_KEY</code>. It is not shown again.</p>
                <code><field name="key" readonly="1"/></code>
                <footer><button special="cancel" string="Done" class="btn-primary"/></footer>
            </form>
        </field>
    </record>
</odoo>
